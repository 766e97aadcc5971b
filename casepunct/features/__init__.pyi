from .plugged import register_column as register_column
