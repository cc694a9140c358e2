# The component that docs/project.md adds. Its source is the folder beside this file.
schema: 1
manage: hipscale
