package io.benday.cli.train;

/** Training has made numbers that are NaN or infinite. The message says which. */
public final class Divergence extends RuntimeException {
  private static final long serialVersionUID = 1;

  Divergence(String symptom) {
    super(symptom);
  }
}
