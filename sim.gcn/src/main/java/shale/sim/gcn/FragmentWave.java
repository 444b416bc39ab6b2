package shale.sim.gcn;

import java.util.List;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.ColourFormat;
import shale.sim.core.Device;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.SimulationException;
import shale.sim.gcn.alu.Precision;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;
import shale.sim.gcn.wave.Wave;

/** Runs one wave of fragments of one primitive: gives the inputs and attributes, and takes the exports. */
final class FragmentWave implements StagePort {
    /** Any value would do: interpolation checks that m0 holds it. */
    private static final int PRIMITIVE_MASK = 0x0000_0a80;

    private static final int CHANNELS = 4;
    private static final int SAMPLE_MASK_CHANNEL = 2;

    private final Program program;
    private final StageSettings.Fragment settings;
    private final Primitive primitive;
    private final List<Fragment> fragments;
    private long valid;
    private boolean hasValidMask;
    private boolean done;

    FragmentWave(Program program, Primitive primitive, List<Fragment> fragments) {
        this.program = program;
        this.settings = (StageSettings.Fragment) program.launch().stage();
        this.primitive = primitive;
        this.fragments = fragments;
    }

    void run(Device device) {
        long covered = 0;
        for (int lane = 0; lane < fragments.size(); lane++) {
            covered |= fragments.get(lane).isLive() ? 1L << lane : 0;
        }
        program.attach(device, this);
        new PixelInputs(primitive, fragments)
                .write(settings.inputs(), program.start(0, covered, device).vectors());
        program.run(device);
        if (!done || !hasValidMask) {
            throw new SimulationException(
                    SimulationException.Reason.CODE, "the fragment shader ended without exports with 'done' and 'vm'");
        }
        for (int lane = 0; lane < fragments.size(); lane++) {
            if (!Lanes.contains(valid, lane)) {
                fragments.get(lane).discard();
            }
        }
    }

    @Override
    public int argument(Argument argument) {
        return argument.kind() == Argument.Kind.PRIMITIVE_MASK ? PRIMITIVE_MASK : StagePort.super.argument(argument);
    }

    @Override
    public void interpolate(Instruction instruction, Wave wave) {
        if (wave.scalars().require(Operands.M0, 1, "the primitive in m0") != PRIMITIVE_MASK) {
            throw new Fault("m0 does not hold the primitive mask");
        }
        if (instruction.get(Field.ATTRIBUTE) >= settings.attributes().size()) {
            throw new Fault("the launch settings have no such attribute");
        }
        Plane plane = Plane.of(
                primitive, settings.attributes().get(instruction.get(Field.ATTRIBUTE)), instruction.get(Field.CHANNEL));
        VectorFile vectors = wave.vectors();
        int destination = instruction.get(Field.DST);
        long lanes = wave.exec();
        if (instruction.opcode() == Opcode.V_INTERP_MOV_F32) {
            vectors.fill(destination, lanes, lane -> plane.parameter(instruction.get(Field.IMMEDIATE)));
            return;
        }
        boolean second = instruction.opcode() == Opcode.V_INTERP_P2_F32;
        long undefined = vectors.undefined(instruction.source(0), 1) | (second ? vectors.undefined(destination, 1) : 0);
        int[] weights = vectors.lanes(instruction.source(0));
        int[] values = vectors.lanes(destination);
        float slope = second ? plane.alongJ() : plane.alongI();
        for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
            float start = Float.intBitsToFloat(second ? values[lane] : plane.origin());
            values[lane] = Float.floatToRawIntBits(Math.fma(Float.intBitsToFloat(weights[lane]), slope, start));
        }
        vectors.written(destination, 1, lanes, undefined);
    }

    @Override
    public void export(Instruction instruction, Wave wave) {
        if (done) {
            throw new Fault("an export follows the one with 'done'");
        }
        done = instruction.has(Field.DONE);
        if (instruction.has(Field.VALID_MASK)) {
            valid = wave.exec();
            hasValidMask = true;
        }
        int target = instruction.get(Field.TARGET);
        long lanes = wave.exec() & wave.launched();
        if (target == ExportTarget.DEPTH) {
            exportDepth(instruction, wave, lanes);
        } else if (target != ExportTarget.NULL) {
            exportColour(instruction, wave, lanes);
        }
    }

    private void exportDepth(Instruction instruction, Wave wave, long lanes) {
        for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
            if (instruction.has(Field.MASK, 0)) {
                fragments
                        .get(lane)
                        .setDepth(Float.intBitsToFloat(StagePort.exported(instruction, 0, wave, lanes)[lane]));
            }
            if (instruction.has(Field.MASK, SAMPLE_MASK_CHANNEL)
                    && (StagePort.exported(instruction, SAMPLE_MASK_CHANNEL, wave, lanes)[lane] & 1) == 0) {
                fragments.get(lane).discard();
            }
        }
    }

    private void exportColour(Instruction instruction, Wave wave, long lanes) {
        int location = instruction.get(Field.TARGET);
        ColourFormat format =
                location < settings.colours().size() ? settings.colours().get(location) : ColourFormat.NONE;
        boolean compressed = format.compareTo(ColourFormat.FLOAT16) >= 0 && format != ColourFormat.RGBA32;
        if (format == ColourFormat.NONE || compressed != instruction.has(Field.COMPRESSED)) {
            throw new Fault("the export does not suit the target's format, " + format);
        }
        int kept = format == ColourFormat.R32
                ? 0b0001
                : format == ColourFormat.RG32 ? 0b0011 : format == ColourFormat.RA32 ? 0b1001 : 0b1111;
        int channels = kept & instruction.get(Field.MASK);
        for (int channel = Lanes.first(channels); channel < CHANNELS; channel = Lanes.next(channels, channel)) {
            int[] values = StagePort.exported(instruction, compressed ? channel / 2 : channel, wave, lanes);
            for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
                int bits = compressed
                        ? widened(format, (short) (values[lane] >> Short.SIZE * (channel % 2)))
                        : values[lane];
                fragments.get(lane).colors().set(CHANNELS * location + channel, bits);
            }
        }
    }

    private static int widened(ColourFormat format, short bits) {
        return switch (format) {
            case UINT16 -> Short.toUnsignedInt(bits);
            case SINT16 -> bits;
            case UNORM16 -> Float.floatToRawIntBits(Short.toUnsignedInt(bits) / 65535f);
            case SNORM16 -> Float.floatToRawIntBits(Math.max(bits / 32767f, -1));
            default -> Float.floatToRawIntBits((float) Precision.HALF.value(bits));
        };
    }
}
