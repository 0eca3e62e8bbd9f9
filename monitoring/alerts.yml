# Prometheus alerts for Heddle's meters, as Spring Boot or HeddlePoolsMetrics publishes them.
# docs/runbook.md says what to do about each.
groups:
  - name: heddle
    rules:
      - alert: HeddlePoolHung
        expr: heddle_executor_findings{kind=~"STALLED|WAITING_ON_ITSELF|WAITING_ON_EACH_OTHER"} > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "Pool {{ $labels.name }} finishes no task ({{ $labels.kind }})"

      - alert: HeddlePoolRejecting
        expr: heddle_executor_findings{kind="REJECTING"} > 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "Pool {{ $labels.name }} refuses tasks, or lets them expire"

      - alert: HeddleTasksFailing
        expr: heddle_executor_findings{kind="FAILING"} > 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "Most tasks of pool {{ $labels.name }} throw"

      # Raise the threshold for a pool that runs batches.
      - alert: HeddleTasksWaitLong
        expr: heddle_executor_oldest_wait_seconds > 10
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "A task of pool {{ $labels.name }} has waited for {{ $value | humanizeDuration }}"

      - alert: HeddlePoolOverloaded
        expr: heddle_executor_findings{kind=~"CPU_SATURATED|LOCK_CONTENTION|MAXIMUM_NOT_REACHED|TOO_FEW_THREADS|QUEUE_GROWING"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Pool {{ $labels.name }} cannot keep up ({{ $labels.kind }})"

      - alert: HeddleThreadsLeaking
        expr: heddle_executor_findings{kind=~"THREAD_EXPLOSION|ABANDONED_POOLS"} > 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "Threads pile up in or beside pool {{ $labels.name }} ({{ $labels.kind }})"

      - alert: HeddleTimersLate
        expr: heddle_executor_findings{kind=~"LATE_TIMERS|PERIODIC_TASK_DIED"} > 0
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "Scheduler {{ $labels.name }} does not run its timers on time ({{ $labels.kind }})"
