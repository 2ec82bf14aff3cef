title: Stagewise
description: An interactive course on gradient boosting, from one decision tree to a tuned model.
language: en
