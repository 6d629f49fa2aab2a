"""Measures Weft beside Ladybug and Neo4j, on the same seeded files, and compares their answers.

`data` generates the files, `workloads` says what each system is asked, and `systems` starts and stops them. Each of the
`suites` turns those into `records`, which are kept as JSON lines and shown as a table or a chart.
"""
