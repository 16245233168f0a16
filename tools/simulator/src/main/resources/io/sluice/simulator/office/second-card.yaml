price-per-unit: 0.022
prices:
  - { class: external, price-per-unit: 0.045 }
  - { class: funded, price-per-unit: 0.025 }
storage:
  - { filesystem: projects, owners: group, tib-month: 400 }
