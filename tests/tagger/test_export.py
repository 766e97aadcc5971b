import numpy as np
import onnxruntime
import pytest
import torch

from casepunct.tagger.training.export import to_onnx, weights_of
from casepunct.tagger.training.networks import Network

SHAPES = [
    {"kind": "lstm", "pieces": 50, "embedding": 16, "hidden": 24, "layers": 2},
    {
        "kind": "bert",
        **{"vocab_size": 50, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4},
        **{"intermediate_size": 48, "max_position_embeddings": 64},
    },
]


def random_network(shape):
    torch.manual_seed(0)
    network = Network(shape).eval()
    with torch.no_grad():
        for weights in network.parameters():
            weights += torch.randn_like(weights) * 0.15
    return network


@pytest.mark.parametrize("shape", SHAPES, ids=["lstm", "bert"])
def test_the_int8_graph_scores_as_torch_does_and_gives_its_weights_back(shape):
    network = random_network(shape)
    raw = to_onnx(network)
    session = onnxruntime.InferenceSession(raw)
    for length in (8, 40):
        if shape["kind"] == "lstm":
            pieces = torch.randint(50, (length, 2))
            places = torch.arange(length - 2)[:, None] + torch.tensor([1, 2])
            ours = session.run(None, {"pieces": pieces[None].numpy()})[0][:, 0]
        else:
            pieces, places = torch.randint(50, (length,)), torch.randint(length, (20, 3))
            (ours,) = session.run(None, {"pieces": pieces.numpy(), "places": places.numpy()})
        theirs = network(pieces[None], places).detach().numpy()
        assert np.abs(ours - theirs).mean() < 0.15 * theirs.std(axis=0).mean()
    torch.testing.assert_close(weights_of(raw), dict(network.state_dict()), atol=0.02, rtol=0)


def test_a_window_of_the_lstm_scores_the_same_in_any_batch():
    session = onnxruntime.InferenceSession(to_onnx(random_network(SHAPES[0])))
    pieces = torch.randint(50, (9, 12, 2)).numpy()
    alone = [session.run(None, {"pieces": window[None]})[0] for window in pieces]
    assert np.array_equal(session.run(None, {"pieces": pieces})[0], np.concatenate(alone, axis=1))
