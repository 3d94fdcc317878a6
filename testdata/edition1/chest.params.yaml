# wfc expand chest.yaml --params chest.params.yaml
chest_width: 0.5
drawers:
  - {name: Boots, height: 0.3}
  - {name: Shirts, height: 0.2}
  - {name: Gloves, height: 0.1}
