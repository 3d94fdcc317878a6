# wfc expand table.yaml --params table.params.yaml
table_width: 0.73
table_length: 1.6
