# Scrapes Sluice through its outside address, as the service account 'prometheus'. See docs/integrations.md.
scrape_configs:
  - job_name: sluice
    scrape_interval: 1m
    scrape_timeout: 30s
    scheme: https
    metrics_path: /api/v1/metrics
    static_configs:
      - targets: ["sluice.example.org:8443"]
    tls_config: { ca_file: sluice.crt } # here and below, only if Sluice has made its own certificate
    oauth2:
      token_url: https://sluice.example.org:8443/realms/sluice/protocol/openid-connect/token
      client_id: integration-prometheus
      client_secret_file: sluice.secret
      tls_config: { ca_file: sluice.crt }
