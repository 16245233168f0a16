# A rate card for examples/university.yaml. A key that is left out stays as it is.
#   ./sluice rates preview examples/rate-card.yaml
#   ./sluice rates add examples/rate-card.yaml --from 2027-01-01

currency: EUR
price-per-unit: 0.03 # before VAT
vat-percent: 17 # for payers with no rate of their own

# Other prices of a unit. In each list, the first entry that matches counts.
prices:
  - { class: external, price-per-unit: 0.05 }

# Service units an hour. A run that matches none is charged by its partition's weights.
rates:
  - { partition: interactive, free: true }
  - { cluster: iris, partition: gpu, qos: besteffort, cpu: 1/2, mem-gib: 1/54, gpu: 25 }
  - { cluster: iris, partition: gpu, cpu: 1, mem-gib: 1/27, gpu: 50, gpu-types: { a100: 80 } }
  - { cluster: iris, partition: bigmem, cpu: 1, mem-gib: 1/27 }
  - { cluster: iris, partition: batch, cpu: 1, mem-gib: 1/4 }
  - { cluster: aion, partition: batch, cpu: 0.57, mem-gib: 1/1.75 }

# Service units for one TiB held for a month.
storage:
  - { filesystem: work, owners: project, tib-month: 400 }
