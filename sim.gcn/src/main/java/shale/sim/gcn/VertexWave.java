package shale.sim.gcn;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shale.isa.gcn.Chip;
import shale.isa.gcn.ExportTarget;
import shale.isa.gcn.Field;
import shale.isa.gcn.Instruction;
import shale.isa.gcn.Operands;
import shale.isa.gcn.abi.StageSettings;
import shale.sim.core.Buffer;
import shale.sim.core.Device;
import shale.sim.core.SimulationException;
import shale.sim.core.Slots;
import shale.sim.core.Vertex;
import shale.sim.gcn.memory.AddressSpace;
import shale.sim.gcn.memory.BufferView;
import shale.sim.gcn.memory.ElementFormat;
import shale.sim.gcn.wave.Fault;
import shale.sim.gcn.wave.Lanes;
import shale.sim.gcn.wave.VectorFile;
import shale.sim.gcn.wave.Wave;

/** Runs one wave of vertices: lays their attributes out in vertex buffers, and takes the exports. */
final class VertexWave implements StagePort {
    private static final int CHANNELS = 4;
    /** Room after the last element, for an attribute that lies past the stride. */
    private static final int SLACK_BYTES = 64;

    private final Program program;
    private final Chip chip;
    private final StageSettings.Vertex settings;
    private final List<Vertex> vertices;
    private int positions;
    private boolean done;

    VertexWave(Program program, List<Vertex> vertices) {
        this.program = program;
        this.chip = program.launch().chip();
        this.settings = (StageSettings.Vertex) program.launch().stage();
        this.vertices = vertices;
    }

    void run(Device device) {
        program.attach(device, this);
        int[] table = IntStream.range(0, settings.buffers().size())
                .flatMap(index -> Arrays.stream(fill(index).words()))
                .toArray();
        program.space().map(AddressSpace.VERTEX_TABLE, table);
        long lanes = Lanes.lowest(vertices.size());
        VectorFile vectors = program.start(0, lanes, device).vectors();
        vectors.fill(Operands.vgpr(0), lanes, lane -> vertices.get(lane).index());
        if (settings.instanceId()) {
            vectors.fill(Operands.vgpr(1), lanes, lane -> vertices.get(lane).instance());
        }
        program.run(device);
        int expected =
                1 + (hasMiscellany() ? 1 : 0) + (settings.clipDistances() + settings.cullDistances() + 3) / CHANNELS;
        if (!done || positions != (1 << expected) - 1) {
            throw new SimulationException(
                    SimulationException.Reason.CODE,
                    "the vertex shader must export " + expected + " position vectors, the last with 'done'");
        }
    }

    private BufferView fill(int index) {
        StageSettings.VertexBuffer layout = settings.buffers().get(index);
        int count = vertices.stream()
                        .mapToInt(vertex -> element(layout, vertex))
                        .max()
                        .orElse(0)
                + 1;
        int pointer = AddressSpace.VERTEX_BUFFERS + index * AddressSpace.REGION;
        Buffer buffer = program.space().map(pointer, new byte[count * layout.stride() + SLACK_BYTES]);
        for (StageSettings.VertexAttribute attribute : layout.attributes()) {
            ElementFormat format = new ElementFormat(attribute.format());
            for (Vertex vertex : vertices) {
                long offset = (long) element(layout, vertex) * layout.stride() + attribute.offset();
                format.write(
                        buffer, offset, channel -> vertex.attributes().get(CHANNELS * attribute.location() + channel));
            }
        }
        return BufferView.elements(program.space().address(pointer), layout.stride(), count, chip);
    }

    private static int element(StageSettings.VertexBuffer layout, Vertex vertex) {
        return layout.perInstance() ? vertex.instance() : vertex.index();
    }

    private boolean hasMiscellany() {
        return settings.writesPointSize() || settings.writesLayer() || settings.writesViewport();
    }

    @Override
    public void export(Instruction instruction, Wave wave) {
        int target = instruction.get(Field.TARGET);
        if (target < ExportTarget.POSITION
                || target >= ExportTarget.PARAMETER + settings.parameters().size()
                || instruction.has(Field.COMPRESSED)) {
            throw new Fault("the launch settings have no such export");
        }
        if (target < ExportTarget.PARAMETER) {
            if (done) {
                throw new Fault("a position is exported after the one with 'done'");
            }
            positions |= 1 << (target - ExportTarget.POSITION);
            done = instruction.has(Field.DONE);
        }
        long lanes = wave.exec() & wave.launched();
        for (int channel = 0; channel < CHANNELS; channel++) {
            if (instruction.has(Field.MASK, channel)) {
                int[] values = StagePort.exported(instruction, channel, wave, lanes);
                for (int lane = Lanes.first(lanes); lane < Lanes.COUNT; lane = Lanes.next(lanes, lane)) {
                    deliver(vertices.get(lane), target, channel, values[lane]);
                }
            }
        }
    }

    private void deliver(Vertex vertex, int target, int channel, int bits) {
        int vector = target - ExportTarget.POSITION;
        if (target >= ExportTarget.PARAMETER) {
            // The rasterizer hands built-in values to the next stage from the position exports.
            StageSettings.Varying varying = settings.parameters().get(target - ExportTarget.PARAMETER);
            if (varying.source() == StageSettings.Source.USER) {
                vertex.varyings().set(CHANNELS * varying.location() + channel, bits);
            }
        } else if (vector == 0) {
            vertex.builtIns().set(Vertex.POSITION + channel, bits);
        } else if (vector == 1 && hasMiscellany()) {
            deliverMiscellany(vertex.builtIns(), channel, bits);
        } else {
            int distance = CHANNELS * (vector - (hasMiscellany() ? 2 : 1)) + channel;
            int culled = distance - settings.clipDistances();
            if (culled < settings.cullDistances()) {
                vertex.builtIns()
                        .set(culled < 0 ? Vertex.CLIP_DISTANCE + distance : Vertex.CULL_DISTANCE + culled, bits);
            }
        }
    }

    private void deliverMiscellany(Slots builtIns, int channel, int bits) {
        boolean shared = chip == Chip.GFX900;
        if (channel == 0 && settings.writesPointSize()) {
            builtIns.set(Vertex.POINT_SIZE, bits);
        }
        if (channel == 2 && settings.writesLayer()) {
            builtIns.set(Vertex.LAYER, shared ? bits & 0xffff : bits);
        }
        if (channel == (shared ? 2 : 3) && settings.writesViewport()) {
            builtIns.set(Vertex.VIEWPORT, shared ? bits >>> Short.SIZE : bits);
        }
    }
}
