"""Token columns, priors and templates, and the sparse matrix that they make."""
