tests:
  - name: it is hollow, and as tall as it should be
    sweep: true
    assert: ["abs(bounds('Vase').size.z - height) < 1e-9", "0 < volume('Vase') < pi * radius ** 2 * height / 2"]
