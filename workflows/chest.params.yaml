# wfc expand chest.yaml --params chest.params.yaml
chest_width: 50cm
drawers:
  - {name: Boots, height: 30cm}
  - {name: Shirts, height: 20cm}
  - {name: Gloves, height: 10cm}
