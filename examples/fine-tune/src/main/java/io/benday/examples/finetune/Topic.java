package io.benday.examples.finetune;

/** What a message to a shop is about. */
enum Topic {
  BILLING(0),
  DELIVERY(1),
  ACCOUNT(2),
  DEFECT(3);

  private final int label;

  Topic(int label) {
    this.label = label;
  }

  /** Returns the position of this topic's score in the model's output. */
  int label() {
    return label;
  }
}
