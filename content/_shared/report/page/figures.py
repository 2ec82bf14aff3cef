from content._shared.report.make import Report

report = Report(
    "data/table.csv",  # From the project's folder. A pandas or polars frame works too.
    target="TARGET",
    drop=[],  # Columns that are not known when a prediction is needed.
    time=None,  # A column of dates or numbers: test on the latest rows.
    group=None,  # A column such as the customer: keep each one's rows on one side of the split.
    rates=[0.03, 0.1, 0.3],
    leaves=[4, 16, 48],
    stages=300,
)
globals().update(report.page())
