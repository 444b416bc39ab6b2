package shale.sim.core.raster;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import shale.ir.api.Shader;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Slots;
import shale.sim.core.image.Image;
import shale.sim.core.image.Texel;

/** Shades the pixels of one primitive inside one region, and writes those that survive. */
final class Scan {
    private final Device device;
    private final Executable stage;
    private final FragmentTraits traits;
    private final ScreenShape shape;
    private final DrawState state;
    private final Region region;
    private final Clipping clipping;
    private final List<Fragment> wave = new ArrayList<>(Executable.LANES);

    Scan(Device device, Executable stage, FragmentTraits traits, ScreenShape shape, DrawState state, Region region) {
        this.device = device;
        this.stage = stage;
        this.traits = traits;
        this.shape = shape;
        this.state = state;
        this.region = region;
        this.clipping = new Clipping(shape, state);
    }

    void run() {
        if (!traits.variesByPixel() && state.depth() == null && clipping.keepsAll() && hasConstantVaryings()) {
            fillWithOneColor();
        } else {
            shadeQuads(this::write);
        }
    }

    /** Shades the quads row by row, and hands on each fragment, live or not. */
    void shadeQuads(Consumer<Fragment> shaded) {
        for (int y = region.low() & ~1; y < region.high(); y += 2) {
            scanQuads(y, shaded);
        }
        flush(shaded);
    }

    private boolean hasConstantVaryings() {
        Slots first = shape.vertex(0).varyings();
        Slots second = shape.vertex(1).varyings();
        Slots third = shape.vertex(2).varyings();
        int extent = Math.max(first.extent(), Math.max(second.extent(), third.extent()));
        for (int slot = 0; slot < extent; slot++) {
            if (first.get(slot) != second.get(slot) || first.get(slot) != third.get(slot)) {
                return false;
            }
        }
        return true;
    }

    /** Every pixel would get the same inputs, so one quad stands for them all. */
    private void fillWithOneColor() {
        for (int lane = 0; lane < 4; lane++) {
            wave.add(new Fragment(region.left() + lane % 2, region.low() + lane / 2, true));
        }
        stage.shadeFragments(device, shape, wave);
        Fragment shaded = wave.get(0);
        Texel color = color(shaded);
        for (int y = region.low(); shaded.isLive() && y < region.high(); y++) {
            int start = Math.max(shape.spanStart(y), region.left());
            state.color().fillRow(start, Math.min(shape.spanEnd(y), region.right()), y, color);
        }
    }

    private void scanQuads(int y, Consumer<Fragment> shaded) {
        int[] starts = {shape.spanStart(y), shape.spanStart(y + 1)};
        int[] ends = {shape.spanEnd(y), shape.spanEnd(y + 1)};
        int end = Math.min(Math.max(ends[0], ends[1]), region.right());
        for (int x = Math.max(Math.min(starts[0], starts[1]), region.left()) & ~1; x < end; x += 2) {
            int covered = 0;
            boolean wanted = false;
            for (int lane = 0; lane < 4; lane++) {
                int column = x + lane % 2;
                int row = lane / 2;
                if (column >= starts[row] && column < ends[row] && isVisible(column, y + row)) {
                    covered |= 1 << lane;
                    wanted |= region.contains(column, y + row);
                }
            }
            for (int lane = 0; wanted && lane < 4; lane++) {
                wave.add(fragment(x + lane % 2, y + lane / 2, (covered >> lane & 1) != 0));
            }
            if (wave.size() == Executable.LANES) {
                flush(shaded);
            }
        }
    }

    private Fragment fragment(int x, int y, boolean covered) {
        boolean fromBottom = traits.flags().contains(Shader.Flag.ORIGIN_LOWER_LEFT);
        int row = fromBottom == (state.convention() == Convention.OPENGL)
                ? y
                : state.color().height(0) - 1 - y;
        float center = traits.flags().contains(Shader.Flag.PIXEL_CENTER_INTEGER) ? 0 : 0.5f;
        return new Fragment(x, y, covered, x + center, row + center);
    }

    private boolean isVisible(int x, int y) {
        return x < state.color().width(0)
                && y < state.color().height(0)
                && clipping.keeps(x + 0.5f, y + 0.5f)
                && (!traits.testsEarly() || passesDepthTest(x, y, shape.depth(x + 0.5f, y + 0.5f)));
    }

    private void flush(Consumer<Fragment> shaded) {
        if (!wave.isEmpty()) {
            stage.shadeFragments(device, shape, wave);
            wave.forEach(shaded);
            wave.clear();
        }
    }

    private void write(Fragment fragment) {
        if (fragment.isLive() && (traits.testsEarly() || passesLateTest(fragment))) {
            state.color().write(fragment.x(), fragment.y(), 0, 0, 0, color(fragment));
        }
    }

    private boolean passesLateTest(Fragment fragment) {
        if (state.depth() == null) {
            return true;
        }
        double depth = fragment.depth().orElse(shape.depth(fragment.x() + 0.5f, fragment.y() + 0.5f));
        return passesDepthTest(fragment.x(), fragment.y(), (float) Math.min(Math.max(depth, 0), 1));
    }

    /** A fragment that passes leaves its depth behind. */
    private boolean passesDepthTest(int x, int y, float depth) {
        Image depths = state.depth();
        if (depths == null) {
            return true;
        }
        boolean nearer = depth < depths.read(x, y, 0, 0, 0).value(0);
        if (nearer) {
            depths.write(x, y, 0, 0, 0, Texel.of(depth, 0, 0, 1));
        }
        return nearer;
    }

    private static Texel color(Fragment fragment) {
        Slots colors = fragment.colors();
        return new Texel(colors.get(0), colors.get(1), colors.get(2), colors.get(3));
    }
}
