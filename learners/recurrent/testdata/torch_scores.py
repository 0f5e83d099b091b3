"""Scores sentences with PyTorch's own recurrent layers, given the weights of one of our networks.

Reads {"plugin": NAME, "state": STATE, "sentences": [WORDS, ...]} and prints their log probabilities.
"""

import json
import sys

import torch

# Each layer, with our names for its gates in PyTorch's order.
LAYERS = {
    "srn": (torch.nn.RNN, [""]),
    "gru": (torch.nn.GRU, ["reset_gate.", "update_gate.", "candidate."]),
    "lstm": (torch.nn.LSTM, ["input_gate.", "forget_gate.", "candidate.", "output_gate."]),
}

request = json.load(sys.stdin)
state = request["state"]
weights = {name: torch.tensor(rows) for name, rows in state["weights"].items()}
units = ["", *state["words"]]
make_layer, gates = LAYERS[request["plugin"]]


def of_all_gates(name):
    return torch.cat([weights[gate + name] for gate in gates], dim=1)


layer = make_layer(len(units), state["hidden"])
bias = of_all_gates("hidden_bias")[0]
layer.load_state_dict(
    {
        "weight_ih_l0": of_all_gates("input").T,
        "weight_hh_l0": of_all_gates("recurrent").T,
        "bias_ih_l0": torch.zeros_like(bias),
        "bias_hh_l0": bias,
    }
)

scores = []
for words in request["sentences"]:
    tokens = torch.tensor([0, *map(units.index, words), 0])
    outputs, _ = layer(torch.nn.functional.one_hot(tokens[:-1], len(units)).float())
    logits = outputs @ weights["output"] + weights["output_bias"]
    scores.append(-torch.nn.functional.cross_entropy(logits, tokens[1:], reduction="sum").item())
print(json.dumps(scores))
