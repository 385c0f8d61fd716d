package io.orta.formats;

import io.orta.data.Points;
import java.util.List;

/**
 * What was read from a file.
 *
 * @param points the rows, which have column names only when the file has a header
 * @param columns a name for each column of the points: the header's, or else x0, x1, ... by its place in the file
 * @param leftOut the columns that were left out because they hold no numbers
 * @param warnings signs that the file may have been meant otherwise, one line each
 */
public record Table(Points points, List<String> columns, List<String> leftOut, List<String> warnings) {}
