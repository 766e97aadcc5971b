"""The reword stage: `--clean`, `--numbers` and `--dictation`, the options that change words."""
