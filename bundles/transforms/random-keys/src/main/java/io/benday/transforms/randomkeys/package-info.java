/** Gives random nodes the keys that their numbers follow from. */
@NullMarked
package io.benday.transforms.randomkeys;

import org.jspecify.annotations.NullMarked;
