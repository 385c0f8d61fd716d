package io.orta.backend.jvm;

import io.orta.backend.Backend;
import io.orta.backend.Groups;
import io.orta.backend.HostSeparations;
import io.orta.backend.Labelling;
import io.orta.backend.MixtureLoops;
import io.orta.backend.Stages;
import io.orta.backend.Workers;
import io.orta.data.Points;
import io.orta.data.Precision;
import io.orta.data.Slice;
import io.orta.exact.Geometry;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;

/** Threaded brute force with no native code: the reference for devices, and the fallback where there are none. */
public final class JvmBackend implements Backend {
    private static final String VECTOR_MODULE = "jdk.incubator.vector";

    // Until the JIT compiler has done its work, the Vector API is far slower than a plain loop. That costs about a
    // second, which a single command must repay. A host that adds the module itself is taken to live long.
    private static final double LEAST_VECTOR_WORK =
            ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent() ? 1e8 : 3e9;

    private static final JvmBackend PLAIN = new JvmBackend(new PlainLoops());
    private static final DoubleAdder WORK_SO_FAR = new DoubleAdder();

    private final Loops loops;

    private JvmBackend(Loops loops) {
        this.loops = loops;
    }

    /** Returns the backend for a job of about so many multiply-adds, bearing in mind the jobs before it. */
    public static JvmBackend forWork(double work) {
        WORK_SO_FAR.add(work);
        return WORK_SO_FAR.sum() < LEAST_VECTOR_WORK ? PLAIN : Providers.ALL.get(0);
    }

    /** Returns the backend on plain loops, which every JVM has. */
    public static JvmBackend plain() {
        return PLAIN;
    }

    /** Returns a backend for each kind of loops that this JVM has, the fastest first. */
    public static List<JvmBackend> everyProvider() {
        return Providers.ALL;
    }

    /** Prepares centroids for rows of a type. */
    public BruteForce searcher(double[][] centroids, Precision centroidType, Precision rowType, Geometry geometry) {
        return new BruteForce(centroids, centroidType, rowType, geometry, loops);
    }

    /** Returns its loops for mixtures. */
    public MixtureLoops mixtureLoops() {
        return loops.forMixtures();
    }

    /** Names its loops, as results do. */
    public String variant() {
        return loops.variant();
    }

    @Override
    public String name() {
        return "jvm";
    }

    @Override
    public int maxShardRows(Points points) {
        return Integer.MAX_VALUE;
    }

    @Override
    public Stages open(Slice slice, Workers workers) {
        return new JvmStages(slice, workers, this);
    }

    @Override
    public Labelling label(Points points, double[][] centroids, Precision type, Geometry geometry, Workers workers) {
        int[] labels = searcher(centroids, type, points.precision(), geometry).search(points, 1, workers);
        return new Labelling(labels, variant(), List.of());
    }

    @Override
    public Groups.Separations separate(Groups groups, Workers workers) {
        return HostSeparations.of(groups, workers);
    }

    Loops loops() {
        return loops;
    }

    private static final class Providers {
        static final List<JvmBackend> ALL = find();

        private static List<JvmBackend> find() {
            try {
                loadVectorModuleIfAllowed();
                Class<?> vector = Class.forName(JvmBackend.class.getPackageName() + ".VectorLoops");
                return List.of(
                        new JvmBackend(vector.asSubclass(Loops.class)
                                .getDeclaredConstructor()
                                .newInstance()),
                        PLAIN);
            } catch (ReflectiveOperationException | LinkageError noVectorModule) {
                return List.of(PLAIN);
            }
        }

        // With --add-modules the JVM warns of an incubator module at every start. Orta's launchers export this package
        // instead, so that the module is loaded quietly, and only by a job that is large enough to gain from it.
        private static void loadVectorModuleIfAllowed() throws ReflectiveOperationException {
            if (Object.class.getModule().isExported("jdk.internal.module", JvmBackend.class.getModule())) {
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, VECTOR_MODULE);
            }
        }
    }
}
