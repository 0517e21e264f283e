"""What only project.yml runs, as `python -m scripts.build.NAME`."""
