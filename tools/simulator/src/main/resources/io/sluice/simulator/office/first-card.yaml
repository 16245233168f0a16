currency: EUR
price-per-unit: 0.02
vat-percent: 17
prices:
  - { class: external, price-per-unit: 0.04 }
  - { class: funded, price-per-unit: 0.025 }
