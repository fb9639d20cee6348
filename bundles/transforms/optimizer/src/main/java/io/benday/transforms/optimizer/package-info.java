/** Spells optimizers out in element-wise ops. */
@NullMarked
package io.benday.transforms.optimizer;

import org.jspecify.annotations.NullMarked;
