# A university facility with two clusters, after the University of Luxembourg's ULHPC (user guide, 2020).
# Start it with: ./sluice up --config examples/university.yaml

# Days and months begin at this zone's midnight, and sacct's times are read in it.
timezone: Europe/Luxembourg

billing:
  price-per-unit: 0.03 # before VAT
  currency: EUR

clusters:
  - name: iris
    # Service units an hour for one CPU, one GiB and one GPU, by partition. Fractions are exact.
    rates:
      batch: { cpu: 1, mem-gib: 1/4 }
      gpu: { cpu: 1, mem-gib: 1/27, gpu: 50 }
      bigmem: { cpu: 1, mem-gib: 1/27 }
      interactive: { cpu: 0 }
    # To follow the live cluster:
    # half-life: 7d # its PriorityDecayHalfLife
    # slurmrestd:
    #   url: http://iris-ctl:6820
    #   user: slurm
    #   token-file: /etc/sluice/iris.jwt

  - name: aion
    rates:
      batch: { cpu: 0.57, mem-gib: 1/1.75 }
      interactive: { cpu: 0 }

# For './sluice plan shares', once a year. The site publishes neither alpha nor how the terms combine, so these are examples.
share-policy:
  fixed-percent: { UL: 80 }
  unit: { per-child: 1, alpha: 1 }
  group: { alpha: 3 }
  combine: sum
  # investments:
  #   - { account: physics, year: 2026, amount: 50000, months: 48 }

# Quotas come from an agent's listings, and the purge age of 60 days is a setting of its scan.
policy:
  socket-fit:
    partitions: [batch, bigmem]
  gpu-partition-without-gpu:
    clusters: [iris]
    partitions: [gpu]
  login-process:
    after: 10m
  tiny-array-tasks:
    shorter-than: 2m
  # Reasonable time limits: most partitions allow two days.
  long-time-limit:
    used-below-percent: 10
    unused-at-least: 12h
