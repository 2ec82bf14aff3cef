title: Boosting report
language: en
