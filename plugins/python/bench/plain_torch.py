"""A plain PyTorch loop that trains the example Transformer as examples/transformer.yaml does."""

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformer import Network

SENTENCES = 20_000
WORDS = 26
BATCH = 32
EPOCHS = 20
UPDATES = EPOCHS * SENTENCES // BATCH

torch.set_num_threads(1)
torch.manual_seed(1)
lengths = torch.randint(4, 13, (SENTENCES,)).tolist()
# Token 0 starts and ends each sentence.
sentences = [nn.functional.pad(torch.randint(1, WORDS + 1, (length,)), (1, 1)) for length in lengths]

network = Network(WORDS + 1, width=64, layers=2)
optimiser = torch.optim.AdamW(network.parameters(), 0.001, weight_decay=0.32, fused=True)
rates = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda done: 1 - done / UPDATES)
for _ in range(EPOCHS):
    for chosen in torch.randperm(SENTENCES).split(BATCH):  # type: ignore[no-untyped-call]
        batch = pad_sequence([sentences[i] for i in chosen.tolist()], True, padding_value=-100)
        logits = network(batch[:, :-1].clamp(min=0))
        loss = nn.functional.cross_entropy(logits.flatten(0, 1), batch[:, 1:].flatten())
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        rates.step()
print(f"the last batch's loss is {loss.item():.3f}")
