package io.orta.backend.opencl;

import static java.util.Objects.requireNonNull;

import io.orta.backend.DeviceException;
import io.orta.backend.DistinctCentroids;
import io.orta.backend.Frame;
import io.orta.backend.Plan;
import io.orta.backend.Stages;
import io.orta.backend.Survey;
import io.orta.backend.jvm.HostSums;
import io.orta.backend.jvm.JvmBackend;
import io.orta.data.Packing;
import io.orta.exact.Dyadic;
import io.orta.exact.Geometry;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One shard's passes on an OpenCL device. A pass is tested, and given its memory, when it is first needed. */
final class OpenClStages implements Stages {
    // In the time that the host takes to settle one.
    private static final int ROWS_SURVEYED_PER_DOUBT = 100;

    private final OpenClDevice device;
    private final DeviceRows rows;
    private final Predicate<Variant> makeRoom;
    private @Nullable Survey survey;
    private @Nullable Plan plan;
    private @Nullable DeviceLabeller labeller;
    private @Nullable DeviceSums deviceSums;
    private @Nullable HostSums hostSums;
    private @Nullable DeviceTrials trials;
    private @Nullable Screen screen;
    private @Nullable String screenWarning;
    private boolean sumsOnDevice;

    // Then the kernels' bounds are for other indexes than the labels have.
    private boolean omittedRepeats;

    OpenClStages(OpenClDevice device, DeviceRows rows, Predicate<Variant> makeRoom) {
        this.makeRoom = makeRoom;
        this.device = device;
        this.rows = rows;
    }

    @Override
    public Survey survey() {
        device.certify(
                rows.valuesProgram("survey.cl"),
                rows.slice().values().packing(),
                test -> test.survey(rows.slice().values().precision()));
        survey = DeviceSurvey.of(rows);
        return survey;
    }

    @Override
    public void prepare(Plan jobPlan) {
        if (plan != null) {
            rows.releaseAllElse();
            labeller = null;
            deviceSums = null;
            hostSums = null;
            trials = null;
            screen = null;
        }
        plan = jobPlan;
        sumsOnDevice = DeviceSums.canHold(jobPlan, rows.shape(), rows.traits());
        if (!jobPlan.frame().isIdentity() && Narrowing.suitsDevice(rows)) {
            device.certify(Narrowing.PROGRAM, Packing.NONE, KnownAnswers::narrowing);
        }
    }

    @Override
    public Work assign(double[][] centroids, boolean afresh) {
        // Means of different rows all but never coincide, so repeats come from a start.
        DistinctCentroids distinct =
                afresh || omittedRepeats ? DistinctCentroids.of(centroids) : DistinctCentroids.presuming(centroids);
        Work work = labeller()
                .assign(
                        distinct.values(),
                        afresh || omittedRepeats,
                        doubts -> distancesAreExact(distinct.values(), doubts),
                        deviceSums == null || distinct.omitsAny()
                                ? DeviceLabeller.Sequel.NONE
                                : deviceSums::launchAhead);
        omittedRepeats = distinct.omitsAny();
        if (omittedRepeats) {
            distinct.restore(rows.editLabels());
        }
        return work;
    }

    @Override
    public void readLabels(int[] into, int offset) {
        rows.readLabels(into, offset);
    }

    @Override
    public Tally updateSums(long[][] sums) {
        if (deviceSums != null && labeller().ranSequel()) {
            return deviceSums.collect(sums);
        }
        if (sumsOnDevice) {
            return deviceSums().update(sums);
        }
        if (hostSums == null) {
            hostSums = new HostSums(rows.slice(), plan().layout(), rows.workers(), JvmBackend.plain());
        }
        int[] labels = new int[rows.count()];
        rows.readLabels(labels, 0);
        return hostSums.update(labels, sums);
    }

    @Override
    public Dyadic sumOfSquares() {
        return sumsOnDevice
                ? deviceSums().sumOfSquares()
                : requireNonNull(hostSums).sumOfSquares();
    }

    @Override
    public DeviceTrials trials() {
        if (trials == null) {
            Geometry geometry = plan().geometry();
            device.certify(
                    DeviceTrials.program(rows, plan().frame()),
                    rows.packing(plan().frame()),
                    test -> test.trials(geometry));
            trials = DeviceTrials.of(rows, plan(), this::screen);
        }
        return trials;
    }

    @Override
    public String variant() {
        return labeller().variant().toString();
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(Stream.ofNullable(screenWarning), labeller().warnings().stream())
                .toList();
    }

    @Override
    public void close() {
        rows.queue().close();
    }

    DeviceLabeller labeller() {
        if (labeller == null) {
            Geometry geometry = plan().geometry();
            labeller = new DeviceLabeller(
                    rows,
                    plan(),
                    device.variantsFor(rows.dimensions(), plan()),
                    variant -> device.certify(
                            rows.specialise(variant.program(), plan().frame()),
                            rows.packing(plan().frame()),
                            test -> test.assignment(variant, geometry, rows.workingType(plan().frame()))),
                    makeRoom);
        }
        return labeller;
    }

    private boolean distancesAreExact(double[][] centroids, int doubts) {
        Frame frame = plan().frame();
        if (survey == null
                && (long) doubts * ROWS_SURVEYED_PER_DOUBT > rows.count()
                && new WholeNumbers(Survey.around(centroids), frame).areExactFor(centroids)) {
            survey();
        }
        return survey != null && new WholeNumbers(survey, frame).areExactFor(centroids);
    }

    // A screen lasts as long as the filter that it was made for.
    private Optional<Screen> screen() {
        if (screen != null && !screen.uses(labeller().assigner())) {
            rows.queue().release(screen.buffers());
            screen = null;
        }
        if (screen == null
                && screenWarning == null
                && !plan().assignsOnce()
                && labeller().assigner() instanceof FilterAssigner filter
                && Screen.suits(labeller().variant())
                && certifiesScreen(labeller().variant())) {
            screen = new Screen(rows, filter);
        }
        return Optional.ofNullable(screen);
    }

    private boolean certifiesScreen(Variant variant) {
        try {
            device.certify(
                    rows.specialise(variant.program(), plan().frame()).with("SCREEN", 1),
                    rows.packing(plan().frame()),
                    test -> test.screen(variant));
            return true;
        } catch (DeviceException failure) {
            if (failure.isOutOfMemory()) {
                throw failure;
            }
            screenWarning = "Seeding measured every row. " + failure.getMessage();
            return false;
        }
    }

    private DeviceSums deviceSums() {
        if (deviceSums == null) {
            device.certify(
                    DeviceSums.program(rows, plan().layout()),
                    rows.slice().values().packing(),
                    test -> test.sums(rows.slice().values().precision(), plan().layout()));
            deviceSums = DeviceSums.of(rows, plan());
        }
        return deviceSums;
    }

    private Plan plan() {
        return requireNonNull(plan);
    }
}
