/** Stashes what later pipeline stages need. */
@NullMarked
package io.benday.transforms.pipeline;

import org.jspecify.annotations.NullMarked;
