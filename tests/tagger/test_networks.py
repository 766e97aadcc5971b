import torch

from casepunct.tagger.networks.low_rank import LowRank
from casepunct.tagger.networks.network import Network, narrowed


def test_narrowing_drops_the_units_that_nothing_reads():
    torch.manual_seed(0)
    shape = {"kind": "lstm", "pieces": 50, "embedding": 8, "hidden": 6, "layers": 2}
    wide, narrow = Network(shape), Network(shape | {"hidden": 4})
    weights = wide.state_dict()
    unread = {"l0": [0, 3], "l0_reverse": [1, 2], "l1": [4, 5], "l1_reverse": [0, 5]}
    for suffix, units in unread.items():
        weights[f"lstm.weight_hh_{suffix}"][:, units] = 0
        above = [name for name in weights if "weight_ih_l1" in name]
        for name in above if "l0" in suffix else ["head.weight"]:
            weights[name].view(-1, 2, 6)[:, int("reverse" in suffix), units] = 0
    narrow.load_state_dict(narrowed(weights, shape, 4))
    inputs = (
        torch.randint(50, (1, 12, 2)),
        torch.rand(1, 12, 5),
        torch.arange(10)[:, None] + torch.tensor([1, 2]),
    )
    torch.testing.assert_close(narrow(*inputs), wide(*inputs))


def test_a_frozen_layer_in_int8_gives_nearly_the_exact_outputs_and_gradients():
    torch.manual_seed(0)
    layer = torch.nn.Linear(64, 48)
    inputs = (torch.randn(20, 64) * torch.logspace(0, 1.5, 64)).requires_grad_()
    frozen, results = LowRank(layer, 4), []
    frozen.remeasure()
    for module in (layer, frozen):
        outputs = module(inputs)
        results.append((outputs, *torch.autograd.grad(outputs.square().sum(), inputs)))
    for exact, rounded in zip(*results, strict=True):
        assert (exact - rounded).norm() < 0.03 * exact.norm()
