"""Pictures of results, one module for each subject. Importing one of them loads matplotlib."""
