/** Semantic search with a trained sentence model: text to tokens, tokens to vectors, a ranking. */
@NullMarked
package io.benday.examples.embeddings;

import org.jspecify.annotations.NullMarked;
