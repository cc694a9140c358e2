# The component of docs/project.md's walk-through. Its source is the folder beside this file.
schema: 1
manage: hipscale
