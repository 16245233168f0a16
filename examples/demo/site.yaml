# The site of ./sluice demo. Its cluster, people and jobs, in the files beside this one, are simulated.
timezone: UTC

billing:
  price-per-unit: 0.03
  currency: EUR

clusters:
  - name: demo
    half-life: 0 # the history has fixed dates, so decay would empty it
