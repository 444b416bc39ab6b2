package shale.sim.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static shale.isa.gcn.Operands.EXEC;
import static shale.isa.gcn.Operands.NONE;
import static shale.isa.gcn.Operands.ZERO;
import static shale.isa.gcn.Operands.sgpr;
import static shale.isa.gcn.Operands.vgpr;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import shale.isa.gcn.Chip;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Opcode;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.Argument;
import shale.isa.gcn.abi.BufferFormat;
import shale.isa.gcn.abi.DescriptorRange;
import shale.isa.gcn.abi.Launch;
import shale.isa.gcn.abi.StageSettings;
import shale.isa.gcn.abi.StageSettings.Varying;
import shale.sim.core.Barycentrics;
import shale.sim.core.Binding;
import shale.sim.core.Device;
import shale.sim.core.Executable;
import shale.sim.core.Fragment;
import shale.sim.core.Primitive;
import shale.sim.core.SimulationException;
import shale.sim.core.Vertex;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Sampler;
import shale.sim.core.image.Shape;
import shale.sim.core.image.Texel;

class GraphicsTest {
    private static final Varying COORDINATES = new Varying(StageSettings.Source.USER, 0);

    @ParameterizedTest
    @EnumSource
    void aVertexIsFetchedInItsFormatAndExported(Chip chip) {
        BufferFormat bytes = new BufferFormat(10, BufferFormat.UNORM);
        Instruction fetch = TestProgram.of(Opcode.TBUFFER_LOAD_FORMAT_XYZW, vgpr(1), vgpr(0), NONE, sgpr(12), ZERO)
                .set(Field.INDEXED, true)
                .set(Field.IMMEDIATE, 4)
                .set(Field.DATA_FORMAT, bytes.data())
                .set(Field.NUMBER_FORMAT, bytes.number());
        StageSettings.VertexBuffer buffer =
                new StageSettings.VertexBuffer(0, 8, false, List.of(new StageSettings.VertexAttribute(2, 4, bytes)));
        Vertex vertex = new Vertex(5, 0);
        vertex.attributes().setFloat(9, 0.5f);
        new TestProgram(chip)
                .openBuffer()
                .add(fetch)
                .control(Opcode.S_WAITCNT, 0)
                .add(export(ExportTarget.POSITION, vgpr(1)).set(Field.DONE, true))
                .add(export(ExportTarget.PARAMETER, vgpr(2)))
                .load(
                        new StageSettings.Vertex(
                                false, List.of(buffer), List.of(COORDINATES), false, false, false, 0, 0),
                        Argument.Kind.VERTEX_BUFFERS)
                .shadeVertices(new Device(100), List.of(vertex));
        assertEquals(128 / 255f, vertex.builtIns().getFloat(Vertex.POSITION + 1));
        assertEquals(128 / 255f, vertex.varyings().getFloat(0));
    }

    @ParameterizedTest
    @EnumSource
    void theLevelComesFromTheQuad(Chip chip) {
        assertEquals(7, shade(sampling(chip, true, true)).colors().getFloat(0));
    }

    @Test
    void withoutHelpersTheLevelIsUndefined() {
        SimulationException refusal =
                assertThrows(SimulationException.class, () -> shade(sampling(Chip.GFX900, false, true)));
        assertTrue(refusal.getMessage().contains("the exported value depends on an undefined"), refusal.getMessage());
    }

    @Test
    void theLastExportMustSaySo() {
        SimulationException refusal =
                assertThrows(SimulationException.class, () -> shade(sampling(Chip.GFX900, true, false)));
        assertTrue(refusal.getMessage().contains("'done'"), refusal.getMessage());
    }

    private static Executable sampling(Chip chip, boolean wholeQuads, boolean done) {
        TestProgram program = new TestProgram(chip)
                .add(wholeQuads ? Opcode.S_WQM_B64 : Opcode.S_MOV_B64, EXEC, EXEC)
                .add(Opcode.S_MOV_B32, Operands.M0, sgpr(1))
                .move(sgpr(1), Launch.pointerHigh(chip))
                .add(TestProgram.of(Opcode.S_LOAD_DWORDX8, sgpr(4), sgpr(0))
                        .set(Field.IMMEDIATE, TestProgram.TEXTURE_OFFSET))
                .add(TestProgram.of(Opcode.S_LOAD_DWORDX4, sgpr(12), sgpr(0))
                        .set(Field.IMMEDIATE, TestProgram.TEXTURE_OFFSET + DescriptorRange.SAMPLER_OFFSET));
        for (int channel = 0; channel < 2; channel++) {
            program.add(TestProgram.of(Opcode.V_INTERP_P1_F32, vgpr(2 + channel), vgpr(0))
                    .set(Field.CHANNEL, channel));
            program.add(TestProgram.of(Opcode.V_INTERP_P2_F32, vgpr(2 + channel), vgpr(1))
                    .set(Field.CHANNEL, channel));
        }
        return program.control(Opcode.S_WAITCNT, 0)
                .add(TestProgram.of(Opcode.IMAGE_SAMPLE, vgpr(0), vgpr(2), NONE, sgpr(4), sgpr(12))
                        .set(Field.MASK, 0b0110))
                .control(Opcode.S_WAITCNT, 0)
                .add(export(ExportTarget.COLOUR, vgpr(0)).set(Field.DONE, done).set(Field.VALID_MASK, true))
                .load(
                        new StageSettings.Fragment(
                                Set.of(StageSettings.PixelInput.PERSPECTIVE_CENTRE),
                                List.of(new StageSettings.Attribute(COORDINATES, false)),
                                List.of(StageSettings.ColourFormat.RGBA32)),
                        Argument.Kind.DESCRIPTOR_SET,
                        Argument.Kind.PRIMITIVE_MASK);
    }

    private static Instruction export(int target, int register) {
        return TestProgram.of(Opcode.EXP, NONE, register, register + 1)
                .set(Field.MASK, 0b0011)
                .set(Field.TARGET, target);
    }

    /** Shades one pixel with three helpers. It is two texels wide, and only the second level is not black. */
    private static Fragment shade(Executable shader) {
        Device device = new Device(100);
        Image texture = new Image(Shape.PLANE, Format.RGBA32F, 8, 8, 1, 3, 1);
        texture.write(0, 2, 0, 1, 0, Texel.of(0, 7, 0, 0));
        device.images().bind(new Binding(0, 1, 0), texture);
        device.samplers().bind(new Binding(0, 1, 0), Sampler.of(Sampler.Filter.NEAREST, Sampler.Wrap.REPEAT));
        List<Fragment> quad = IntStream.range(0, 4)
                .mapToObj(lane -> new Fragment(lane % 2, 2 + lane / 2, lane == 0))
                .toList();
        shader.shadeFragments(device, new Corner(), quad);
        return quad.get(0);
    }

    /** A right triangle with sides of four pixels, along which the coordinates run from 0 to 1. */
    private static final class Corner implements Primitive {
        @Override
        public Vertex vertex(int index) {
            Vertex vertex = new Vertex(index, 0);
            vertex.varyings().setFloat(0, index == 1 ? 1 : 0);
            vertex.varyings().setFloat(1, index == 2 ? 1 : 0);
            return vertex;
        }

        @Override
        public int id() {
            return 0;
        }

        @Override
        public boolean isFrontFacing() {
            return true;
        }

        @Override
        public Barycentrics perspective(float x, float y) {
            return linear(x, y);
        }

        @Override
        public Barycentrics linear(float x, float y) {
            return new Barycentrics(x / 4, y / 4);
        }

        @Override
        public float depth(float x, float y) {
            return 0;
        }

        @Override
        public float inverseW(float x, float y) {
            return 1;
        }

        @Override
        public float pointCoordinate(int component, float x, float y) {
            return 0;
        }
    }
}
