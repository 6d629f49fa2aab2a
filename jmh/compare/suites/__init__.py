"""The measurements. Each suite's `run` yields a record as soon as it has one."""
