# Temporal's dynamic configuration. The server does not start without this file.

# The default adds 50 ms to each task.
history.transferProcessorMaxPollRPS:
  - value: 1000
# With the default of one, a second query of a busy run is refused and backs off.
history.MaxBufferedQueryCount:
  - value: 100
# Callers take turns in each task queue.
matching.enableFairness:
  - value: true
# No call home.
frontend.enableServerVersionCheck:
  - value: false
