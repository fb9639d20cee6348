/** Fine-tuning an inference export: a new head, frozen layers, and the saved file in use. */
@NullMarked
package io.benday.examples.finetune;

import org.jspecify.annotations.NullMarked;
