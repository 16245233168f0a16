# A laboratory's cluster, after NRC Canada's Trixie. Its nodes have 64 CPUs and four untyped V100s.
# Start it with: ./sluice up --config examples/laboratory.yaml

timezone: America/Toronto

clusters:
  - name: trixie
    half-life: 7d # its PriorityDecayHalfLife
    # To follow the live cluster:
    # slurmrestd:
    #   url: http://trixie-ctl:6820
    #   user: slurm
    #   token-file: /etc/sluice/trixie.jwt
    # To see whether jobs keep their GPUs busy, from the exporters that the nodes have:
    # exporters:
    #   dcgm: http://{node}:9400/metrics
    #   node: http://{node}:9100/metrics

# A job without --mem takes a node's whole memory, and strands the GPUs that it did not ask for.
# To refuse such jobs: ./sluice submit-rules --require mem
fragmentation:
  cpus-per-gpu: 2
  memory-mib-per-gpu: 4096

# The rules for a good cluster citizen. Quotas come from an agent's listings, and environments from its scan of 'work'.
policy:
  account-code:
    valid: [dt-dac, dt-dscs, dt-mtp, dt-ta]
  whole-memory: true
  idle-interactive:
    after: 30m
  environments:
    filesystems: [work]
  # Long jobs requeue themselves here, and are judged over all their runs.
  long-time-limit:
    used-below-percent: 10
    unused-at-least: 6h
