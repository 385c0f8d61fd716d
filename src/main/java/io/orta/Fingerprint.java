package io.orta;

import io.orta.backend.Randomness;
import io.orta.backend.Shards;
import io.orta.exact.Dyadic;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Recognises a data set, in any row order, by exact sums that a fit has anyway. It guards against mistakes only. */
final class Fingerprint {
    private Fingerprint() {}

    /** The shards must have taken a step. */
    static String of(Shards shards) {
        List<Dyadic> sums = new ArrayList<>(shards.columnSums());
        sums.add(shards.sumOfSquares());
        long digest = shards.points().rows();
        for (Dyadic sum : sums) {
            digest = Randomness.at(digest, sum.exponent());
            for (byte part : sum.mantissa().toByteArray()) {
                digest = Randomness.at(digest, part);
            }
        }
        return HexFormat.of().toHexDigits(digest);
    }
}
