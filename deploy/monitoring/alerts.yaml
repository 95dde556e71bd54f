# Prometheus rules, for "rule_files". They expect a scrape job named borough.
groups:
  - name: borough
    rules:
      - alert: BoroughDown
        expr: up{job="borough"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: BoroughStoreFailing
        expr: increase(borough_store_failures_total[5m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot read or write its data, so commands are refused. Its log has the cause."
      - alert: BoroughCommitsSlow
        expr: histogram_quantile(0.99, rate(borough_commit_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Players on {{ $labels.instance }} wait for its disk or database."
      - alert: BoroughOverloaded
        expr: borough_slowed_cities > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is short of CPU, and slows {{ $value }} cities."
      - alert: BoroughNearlyFull
        expr: borough_connections > 12000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has {{ $value }} connections, and its limit is 15,000."
