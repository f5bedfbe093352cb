# Prometheus rules for deedcheck. docs/operations.md says what to do about each.
groups:
  - name: deedcheck
    rules:
      - alert: DeedcheckDependencyDown
        expr: deedcheck_dependency_up == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot use its {{ $labels.dependency }}"}
      - alert: DeedcheckNoWorker
        expr: max by (queue) (deedcheck_polling_workers{queue="deedcheck"}) == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "No worker is polling, so uploads are accepted and never run"}
      - alert: DeedcheckQueueNotServed
        # A worker that is busy with a long scan does not poll, and one may take 25 minutes.
        expr: max by (queue) (deedcheck_backlog_jobs) > 0 and max by (queue) (deedcheck_polling_workers) == 0
        for: 30m
        labels: {severity: ticket}
        annotations: {summary: "Jobs wait in {{ $labels.queue }}, and no worker there is free"}
      - alert: DeedcheckBacklog
        expr: max by (queue) (deedcheck_backlog_jobs) > 200
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "{{ $value }} jobs are in {{ $labels.queue }}"}
      - alert: DeedcheckOldJob
        expr: max(deedcheck_oldest_running_job_seconds) > 1800
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "A job has been running for {{ $value | humanizeDuration }}"}
      - alert: DeedcheckModelDown
        expr: deedcheck_model_paused == 1
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.instance }} is writing reports without its model"}
      - alert: DeedcheckWorkflowTasksFailing
        # The series is absent until the first failure, which increase alone would miss.
        expr: >-
          increase(temporal_workflow_task_execution_failed_total[15m]) > 0
          or temporal_workflow_task_execution_failed_total unless temporal_workflow_task_execution_failed_total offset 15m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.workflow_type }} panics or cannot be replayed"}
      - alert: DeedcheckDiskLow
        expr: deedcheck_disk_free_bytes < 1e9 or predict_linear(deedcheck_disk_free_bytes[6h], 86400) < 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} will soon refuse uploads"}
      - alert: DeedcheckErasureDelayed
        expr: deedcheck_erasure_delay_seconds > 3600
        labels: {severity: ticket}
        annotations: {summary: "Deleted content is still in the files of {{ $labels.instance }}"}
      - alert: DeedcheckServerErrors
        expr: >-
          sum(rate(deedcheck_http_request_seconds_count{status=~"5..", route=~"/api/.*"}[5m]))
          / sum(rate(deedcheck_http_request_seconds_count{route=~"/api/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations: {summary: "{{ $value | humanizePercentage }} of API requests fail"}
