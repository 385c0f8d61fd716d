package io.orta.backend;

/** Random numbers addressed by a key and an index, so that no state is kept and any shard can draw any of them. */
public final class Randomness {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private Randomness() {}

    /** Returns 64 random bits, which may serve as a key in turn. */
    public static long at(long key, long index) {
        return mix(mix(key) + (index + 1) * GOLDEN_GAMMA);
    }

    /** Returns a number from 0 up to a bound below 2^62. */
    public static long below(long key, long index, long bound) {
        return Math.multiplyHigh(at(key, index) >>> 1, bound << 1);
    }

    /** Returns a number strictly between 0 and 1. */
    public static double fraction(long key, long index) {
        return (double) (at(key, index) >>> 11 | 1) * 0x1p-53;
    }

    // The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
    private static long mix(long bits) {
        long first = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        long second = (first ^ first >>> 27) * 0x94d049bb133111ebL;
        return second ^ second >>> 31;
    }
}
