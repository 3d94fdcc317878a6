shelf: {}
notes: [{content: All about oak.}, {content: All about ash.}, {error: no such file}]
