"""The neural taggers that `restore` uses: ONNX inference here, and training apart."""
