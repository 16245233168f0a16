# A department's GPU cluster, after the University of Chicago's CS AI cluster. It charges no money.
# Start it with: ./sluice up --config examples/department.yaml

timezone: America/Chicago

clusters:
  - name: ai
    half-life: 7d # its PriorityDecayHalfLife
    # To follow the live cluster:
    # slurmrestd:
    #   url: http://ai-ctl:6820
    #   user: slurm
    #   token-file: /etc/sluice/ai.jwt

# The smallest job gets one core of two threads, with DefMemPerCPU=2900 for each.
fragmentation:
  cpus-per-gpu: 2
  memory-mib-per-gpu: 5800
  grace: 10m

policy:
  # Both partitions end at four hours.
  long-time-limit:
    used-below-percent: 5
    unused-at-least: 3h

# To tell #ai-cluster:
# notifier:
#   discord-webhook: https://discord.com/api/webhooks/ID/TOKEN
