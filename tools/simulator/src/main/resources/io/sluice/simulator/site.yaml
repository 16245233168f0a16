# The site of ./sluice demo, which writes this file at each start.
simulated: true
timezone: UTC

billing: { price-per-unit: 0.02, currency: EUR }

clusters:
  - name: research
    commands: { bin: research }
    poll: 3s
    accounting-poll: 10s
    history: {days}d
    allow-changes: [accounts, shares, default-accounts, budgets]
    rates:
      gpu: { cpu: 1/2, mem-gib: 1/16, gpu: 20, gpu-types: { a100: 45, h100: 90 } }
      cpu: { cpu: 1/2, mem-gib: 1/16 }
      debug: { cpu: 0 }
  - name: teaching
    commands: { bin: teaching }
    poll: 3s
    accounting-poll: 10s
    history: {days}d
    allow-changes: [accounts, shares, default-accounts, budgets]
    rates:
      class: { cpu: 1/2, mem-gib: 1/16, gpu: 8 }

# Graces are short, so that there is something to see at once.
fragmentation: { grace: 10s }

policy:
  idle-gpu: { after: 15m }
  gpu-hot: { after: 10s }
  node-down: { after: 10s }
  never-starts: { after: 10s }
  environments: { filesystems: [scratch], belong-in: /home }

share-policy:
  fixed-percent: { university: 80 }

telemetry: { grams-co2-per-kwh: 230, pue: 1.3 }

notifier:
  targets:
    hpc-chat: { webhook: "{webhook}", secret-file: ../secrets/simulator }
