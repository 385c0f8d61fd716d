/** Files in and out: CSV and NumPy's .npy. The CSV classes need the optional FastCSV and FastDoubleParser. */
package io.orta.formats;
