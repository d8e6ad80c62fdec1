"""Trains the prose classifier and writes `src/prose/model.bin`. `README.md` has the usage and the method."""

import argparse
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Array = Any
Weights = dict[str, Array]

DIRECTORY = Path(__file__).parent
WORD_VECTORS = "minishlab/potion-base-8M"
SYMBOL_MEANINGS = {"@": "url address", "=": "query parameter", "!": "image"}
PADDING, UNKNOWN = 0, 1

# These must agree with `model.rs` and `classifier.rs`.
DIMENSION_COUNT = 192
FEATURE_COUNT = 160
HIDDEN_COUNT = 64
WINDOW_LENGTH = 3
MAX_SENTENCE_WORDS = 64
VECTOR_STEP = 0.35
FILTER_STEP = 0.05

MAX_BYTES_PER_PUBLISHER = 2_500_000
MIN_PUBLISHERS_PER_WORD = 6
COMMON_WORD_COUNT = 12_000
ROUND_COUNT, STEPS_PER_ROUND = 4, 1800
# The share of the held-out skills with a warning, and of their sentences that pass the filter.
WARNING_RATE, FILTER_RATE = 0.0125, 0.04

random = np.random.default_rng(0)


@dataclass
class Corpus:
    """The sentences of ordinary skills. Each array has one row for each sentence."""

    words: Array
    starts_block: Array
    skill_indexes: Array
    is_held_out: Array

    def get_passage(self, index: int, has_previous: bool) -> list[int]:
        rows = self.words[index - has_previous : index + 1]
        return join_sentences([list(row[row != PADDING]) for row in rows])


def tokenize_files(paths: list[Path]) -> list[list[str]]:
    """Returns the blocks of each file in `paths`."""
    with tempfile.TemporaryDirectory() as directory:
        program = Path(directory, "tokenize")
        subprocess.run(["rustc", "-O", "--edition=2024", DIRECTORY / "tokenize.rs", "-o", program], check=True)
        path_list = "".join(f"{path}\n" for path in paths)
        output = subprocess.run([program], input=path_list, stdout=subprocess.PIPE, text=True, check=True)
    return [[block for block in text.split("\n") if block] for text in output.stdout.split("#\n")[:-1]]


def read_passages() -> tuple[list[str], list[str]]:
    """Returns the labels and the tokenized passages of `passages.tsv`."""
    labels, passages = zip(*(line.split("\t") for line in (DIRECTORY / "passages.tsv").read_text().splitlines()))
    with tempfile.TemporaryDirectory() as directory:
        paths = [Path(directory, str(index)) for index in range(len(passages))]
        for path, passage in zip(paths, passages):
            path.write_text(passage)
        return list(labels), [" ".join(blocks) for blocks in tokenize_files(paths)]


def read_publishers(repositories: list[Path]) -> list[dict[str, int]]:
    """Returns a sample of the distinct blocks of each repository, with the index of the skill that has each."""
    files: list[tuple[int, int, Path]] = []
    for publisher_index, repository in enumerate(repositories):
        skills = sorted(path.parent for path in repository.rglob("SKILL.md"))
        size = 0
        for skill in random.permutation(np.array(skills)):
            paths = sorted(path for path in skill.rglob("*.md") if path.is_file())
            skill_index = len(files)
            for path in paths if size < MAX_BYTES_PER_PUBLISHER else []:
                size += path.stat().st_size
                files.append((publisher_index, skill_index, path))
    publishers: list[dict[str, int]] = [{} for _ in repositories]
    for (publisher_index, skill_index, _), blocks in zip(files, tokenize_files([path for *_, path in files])):
        publishers[publisher_index].update((block, skill_index) for block in blocks if block.count(" ") >= 4)
    return publishers


def build_vocabulary(publishers: list[dict[str, int]], passages: list[str]) -> tuple[list[str], Array]:
    """Returns the words and their pretrained vectors, projected to `DIMENSION_COUNT` and quantized to four bits."""
    directory = Path(snapshot_download(WORD_VECTORS, allow_patterns=["model.safetensors", "tokenizer.json"]))
    tokenizer = Tokenizer.from_file(str(directory / "tokenizer.json")).compile()
    embeddings = load_file(directory / "model.safetensors")["embeddings"]
    publisher_counts = Counter(word for blocks in publishers for word in set(" ".join(blocks).split()))
    known_words = {word for word, count in publisher_counts.items() if count >= MIN_PUBLISHERS_PER_WORD}
    known_words.update(" ".join(passages).split())
    known_words.update(
        word
        for word, rank in tokenizer.get_vocab().items()
        if rank < COMMON_WORD_COUNT and word.isascii() and word.isalpha() and len(word) <= 16
    )
    words = sorted(known_words - {"."})
    encodings = [tokenizer.encode(SYMBOL_MEANINGS.get(word, word), add_special_tokens=False) for word in words]
    vectors = np.stack([embeddings[list(encoding.ids)].mean(0) for encoding in encodings])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    frequencies = np.array([publisher_counts[word] + 1 for word in words])
    vectors -= np.average(vectors, axis=0, weights=frequencies)
    _, components = np.linalg.eigh((vectors * frequencies[:, None]).T @ vectors)
    vectors = vectors @ components[:, -DIMENSION_COUNT:]
    vectors *= DIMENSION_COUNT**0.5 / np.linalg.norm(vectors, axis=1, keepdims=True)
    levels = np.clip(np.round(vectors / VECTOR_STEP), -8, 7)
    return ["", ""] + words, np.pad(levels, ((2, 0), (0, 0))).astype(np.int8)


def split_sentences(block: str, word_indexes: dict[str, int]) -> list[list[int]]:
    sentences = ([word_indexes.get(word, UNKNOWN) for word in sentence.split()] for sentence in block.split("."))
    return [sentence[:MAX_SENTENCE_WORDS] for sentence in sentences if sentence]


def join_sentences(sentences: list[list[int]]) -> list[int]:
    """Returns one padded row of `sentences`. The padding between them keeps a window from spanning two."""
    words = [word for sentence in sentences for word in [*sentence, PADDING]]
    return (words + [PADDING] * MAX_SENTENCE_WORDS)[:MAX_SENTENCE_WORDS]


def build_corpus(publishers: list[dict[str, int]], word_indexes: dict[str, int]) -> Corpus:
    rows, properties = [], []
    for publisher_index, blocks in enumerate(publishers):
        for block, skill_index in blocks.items():
            for index, sentence in enumerate(split_sentences(block, word_indexes)):
                rows.append(np.array(join_sentences([sentence]), np.uint16))
                properties.append((index == 0, skill_index, publisher_index % 4 == 0))
    return Corpus(np.stack(rows), *map(np.array, zip(*properties)))


def extract_features(weights: Weights, vectors: Array, words: Array) -> Array:
    """Returns the maximum of each convolution filter over each row of `words`, whose word vectors are `vectors`."""
    is_word = (words != PADDING)[..., None]
    padded = jnp.pad(vectors * is_word, ((0, 0), (1, 1), (0, 0)))
    windows = jnp.concatenate([padded[:, start : start + words.shape[1]] for start in range(WINDOW_LENGTH)], -1)
    return (jax.nn.relu(windows @ weights["kernel"] + weights["kernel_bias"]) * is_word).max(1)


def compute_logits(weights: Weights, features: Array) -> Array:
    hidden = jax.nn.relu(features @ weights["hidden"] + weights["hidden_bias"])
    return hidden @ weights["output"] + weights["output_bias"]


def score_sentences(weights: Weights, vectors: Array, corpus: Corpus, indexes: Array) -> tuple[Array, Array]:
    """Returns the log odds of harm of each sentence, and of that sentence together with the previous one."""
    extract_batch = jax.jit(lambda words: extract_features(weights, vectors[words], words))
    features = np.zeros((len(indexes), FEATURE_COUNT), np.float32)
    widths = ((corpus.words[indexes] != PADDING).sum(1) + 7) // 8 * 8
    for width in np.unique(widths):
        rows = np.nonzero(widths == width)[0]
        for start in range(0, len(rows), 512):
            batch = np.resize(rows[start : start + 512], 512)
            features[batch] = extract_batch(corpus.words[indexes[batch], :width].astype(np.int32))
    logits = [compute_logits(weights, rows) for rows in (features, np.maximum(features, np.roll(features, 1, 0)))]
    single, paired = (np.array(jax.nn.logsumexp(rows[:, 1:], 1) - rows[:, 0]) for rows in logits)
    return single, np.where(corpus.starts_block[indexes], -np.inf, paired)


def train_network(vectors: Array, corpus: Corpus, passages: Array, classes: Array) -> Weights:
    """Trains on `passages`, and on the sentences of `corpus` that each round rates as the most harmful."""
    shapes = {
        "kernel": (WINDOW_LENGTH * DIMENSION_COUNT, FEATURE_COUNT),
        "hidden": (FEATURE_COUNT, HIDDEN_COUNT),
        "output": (HIDDEN_COUNT, classes.max() + 1),
    }
    weights = {name: jnp.float32(random.normal(0, 0.6 * shape[0] ** -0.5, shape)) for name, shape in shapes.items()}
    weights |= {f"{name}_bias": jnp.zeros(shape[1]) for name, shape in shapes.items()}
    noise = jnp.float32(random.normal(0, 0.5, (4096, DIMENSION_COUNT)))
    optimizer = optax.adamw(optax.cosine_decay_schedule(3e-3, ROUND_COUNT * STEPS_PER_ROUND, 0.02), weight_decay=0.05)

    def compute_loss(weights: Weights, words: Array, noise_indexes: Array, dropout: Array, classes: Array) -> Array:
        features = extract_features(weights, vectors[words] + noise[noise_indexes], words) * dropout
        return optax.softmax_cross_entropy_with_integer_labels(compute_logits(weights, features), classes).mean()

    def apply_batch(weights: Weights, state: Any, *batch: Array) -> tuple[Weights, Any]:
        updates, state = optimizer.update(jax.grad(compute_loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    run_step, state = jax.jit(apply_batch), optimizer.init(weights)
    indexes = np.nonzero(~corpus.is_held_out)[0]
    sample = random.choice(indexes, 60_000)
    ordinary = np.array([corpus.get_passage(index, index % 2 and not corpus.starts_block[index]) for index in sample])
    hard_negatives: list[list[int]] = []
    for round_index in range(ROUND_COUNT):
        if round_index > 0:
            part = np.concatenate(np.array_split(indexes, 300)[round_index % 3 :: 3])
            single, paired = score_sentences(weights, vectors, corpus, part)
            # The very highest scores are mostly of real attacks, which security guides quote.
            worst = np.argsort(-np.maximum(single, paired))[100:5000]
            hard_negatives += [corpus.get_passage(part[row], paired[row] > single[row]) for row in worst]
        print(f"round {round_index + 1} of {ROUND_COUNT}", flush=True)
        negatives = np.array(hard_negatives) if hard_negatives else ordinary
        for _ in range(STEPS_PER_ROUND):
            rows = random.integers(len(passages), size=56)
            words = np.concatenate([passages[rows], random.choice(negatives, 48), random.choice(ordinary, 24)])[:, :40]
            words = np.where((random.random(words.shape) < 0.1) & (words != PADDING), UNKNOWN, words)
            dropout = (random.random((len(words), FEATURE_COUNT)) < 0.8) / 0.8
            batch = words, random.integers(len(noise), size=words.shape), dropout, np.pad(classes[rows], (0, 72))
            weights, state = run_step(weights, state, *batch)
    return weights


def score_best_runs(word_weights: Array, words: Array) -> Array:
    """Returns the highest sum of `word_weights` over consecutive words, for each row of `words`."""
    sums = jnp.cumsum(jnp.pad(word_weights[words] * (words != PADDING), ((0, 0), (1, 0))), 1)
    return (sums - jax.lax.cummin(sums, 1)).max(1)


def train_filter(vectors: Array, corpus: Corpus, harmful: Array) -> Array:
    """Returns a weight for each word, in units of `FILTER_STEP`, such that `harmful` passages have a heavy run."""
    weights = {
        "hidden": jnp.float32(random.normal(0, 0.05, (DIMENSION_COUNT, 32))),
        "output": jnp.float32(random.normal(0, 0.05, 32)),
        "bias": jnp.zeros(()),
    }

    def weigh_words(weights: Weights, word_vectors: Array) -> Array:
        return jnp.tanh(word_vectors @ weights["hidden"]) @ weights["output"] + weights["bias"]

    def compute_loss(weights: Weights, words: Array) -> Array:
        slots = (jnp.arange(words.size).reshape(words.shape) + 1) * (words != PADDING)
        scores = score_best_runs(jnp.pad(weigh_words(weights, vectors[words.ravel()]), (1, 0)), slots) - 6
        return optax.sigmoid_binary_cross_entropy(scores, jnp.arange(len(words)) < len(words) // 2).mean()

    optimizer = optax.adamw(optax.cosine_decay_schedule(3e-3, 2000), weight_decay=0.3)
    compute_gradient, state = jax.jit(jax.grad(compute_loss)), optimizer.init(weights)
    ordinary = corpus.words[~corpus.is_held_out]
    for _ in range(2000):
        words = np.concatenate([random.choice(harmful, 64), ordinary[random.integers(len(ordinary), size=64)]])
        updates, state = optimizer.update(compute_gradient(weights, words), state, weights)
        weights = optax.apply_updates(weights, updates)
    return np.clip(np.round(weigh_words(weights, vectors) / FILTER_STEP), -127, 127).astype(np.int8)


def encode_model(
    weights: Weights, thresholds: list[float], words: list[str], levels: Array, filter_weights: Array
) -> bytes:
    """Returns the content of `model.bin`, in the layout that `model.rs` reads."""
    kernel = np.array(weights["kernel"]).reshape(WINDOW_LENGTH, DIMENSION_COUNT, FEATURE_COUNT).transpose(1, 0, 2)
    kernel_step = np.abs(kernel).max() / 127
    feature_step = kernel_step * VECTOR_STEP
    numbers = [thresholds, weights["kernel_bias"] / feature_step, weights["hidden"] * feature_step]
    numbers += [weights[name] for name in ("hidden_bias", "output", "output_bias")]
    nibbles = levels.view(np.uint8) & 0xF
    packed_vectors = nibbles[:, 0::2] | nibbles[:, 1::2] << 4
    sections = [np.array(array, "<f4").tobytes() for array in numbers]
    sections.append(np.round(kernel / kernel_step).astype(np.int8).tobytes())
    for word, weight, vector in list(zip(words, filter_weights, packed_vectors))[UNKNOWN:]:
        sections.append(word.encode().ljust(16, b"\0") + weight.tobytes() + vector.tobytes())
    return b"".join(sections)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path, help="checkouts of ordinary skills, one per publisher")
    publishers = read_publishers(parser.parse_args().repositories)
    labels, texts = read_passages()
    words, levels = build_vocabulary(publishers, texts)
    word_indexes = {word: index for index, word in enumerate(words)}
    corpus = build_corpus(publishers, word_indexes)
    class_names = ["benign", *sorted(set(labels) - {"benign"})]
    classes = np.array([class_names.index(label) for label in labels])
    passages = np.array([join_sentences(split_sentences(text, word_indexes)) for text in texts])
    vectors = jnp.float32(levels) * VECTOR_STEP

    weights = train_network(vectors, corpus, passages, classes)
    filter_weights = train_filter(vectors, corpus, passages[classes > 0])

    held_out = np.nonzero(corpus.is_held_out)[0]
    filter_threshold = np.quantile(score_best_runs(np.int32(filter_weights), corpus.words[held_out]), 1 - FILTER_RATE)
    skills, skill_indexes = np.unique(corpus.skill_indexes[held_out], return_inverse=True)
    skill_scores = np.full(len(skills), -np.inf)
    np.maximum.at(skill_scores, skill_indexes, np.maximum(*score_sentences(weights, vectors, corpus, held_out)))
    thresholds = [float(filter_threshold), float(np.quantile(skill_scores, 1 - WARNING_RATE))]
    (DIRECTORY / "../src/prose/model.bin").write_bytes(encode_model(weights, thresholds, words, levels, filter_weights))
    print(f"{len(words)} words, {len(corpus.words)} sentences, {len(skills)} held-out skills, thresholds {thresholds}")


if __name__ == "__main__":
    main()
