/** The recurrent layers: RNN, GRU and LSTM. */
@NullMarked
package io.benday.ops.recurrent;

import org.jspecify.annotations.NullMarked;
