state: {s: x}
steps:
  - loop: {range: "1..40"}
    set: {s: "{s}{s}"}                                        ### limit `{s}` 16 MB
