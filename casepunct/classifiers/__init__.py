"""Baldwin & Joseph's classifiers, as scikit-learn estimators."""
