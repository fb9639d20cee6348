/** Computes at compile time what does not depend on the inputs. */
@NullMarked
package io.benday.transforms.constantfolding;

import org.jspecify.annotations.NullMarked;
