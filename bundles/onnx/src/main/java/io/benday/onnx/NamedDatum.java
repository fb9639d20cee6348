package io.benday.onnx;

import io.benday.tensor.Datum;

/** What a {@code .pb} file holds. The name may be empty. */
public record NamedDatum(String name, Datum datum) {}
