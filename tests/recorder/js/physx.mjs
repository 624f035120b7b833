// PhysX's npm build runs in browsers only, so the driver is sent to a page as text.
import { inBrowser } from './browser.mjs';
import { bytes, flyAll, halves, quaternion, row } from './common.mjs';

export function fly(driver, job) {
  const [source, wasm] = ['mjs', 'wasm'].map((ending) => bytes(`physx-js-webidl/physx-js-webidl.${ending}`).toString('base64'));
  const helpers = Object.entries({ halves, quaternion, row }).map(([name, code]) => `const ${name} = ${code};`).join('\n');
  const sent = JSON.stringify({ shots: job.shots, options: { source, wasm } });
  const program = `${helpers}\n(${flyAll})(${driver}, ${sent}).then(JSON.stringify)`;
  return inBrowser(async (page) => JSON.parse(await page.evaluate(program)));
}

export default async ({ source, wasm }) => {
  const decoded = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const address = (data, type) => URL.createObjectURL(new Blob([data], { type }));
  const load = (await import(address(decoded(source), 'text/javascript'))).default;
  const wasmBinary = decoded(wasm);
  const P = await load({ wasmBinary, locateFile: () => address(wasmBinary, 'application/wasm') });
  const scale = new P.PxTolerancesScale();
  const foundation = P.CreateFoundation(P.PHYSICS_VERSION, new P.PxDefaultAllocator(), new P.PxDefaultErrorCallback());
  const physics = P.CreatePhysics(P.PHYSICS_VERSION, foundation, scale);
  const vec = ([x, y]) => new P.PxVec3(x, y, 0);
  const pose = (place) => new P.PxTransform(vec(place.at), new P.PxQuat(...quaternion(place)));

  // The bounce threshold, the contact offset and the limit on spin default to Unity's.
  return (shot) => {
    const scene = physics.createScene(Object.assign(new P.PxSceneDesc(scale), {
      gravity: vec(shot.gravity), cpuDispatcher: P.DefaultCpuDispatcherCreate(0), filterShader: P.DefaultFilterShader(),
      solverType: P.PxSolverTypeEnum.ePGS, bounceThresholdVelocity: shot.bounce_threshold ?? 2,
    }));
    const material = physics.createMaterial(shot.friction, shot.friction, shot.restitution);

    function add(actor, solid) {
      const geometry = solid.radius ? new P.PxSphereGeometry(solid.radius) : new P.PxBoxGeometry(...halves(solid), 10);
      const shape = physics.createShape(geometry, material, true);
      shape.setSimulationFilterData(new P.PxFilterData(1, 1, 0, 0));
      shape.setContactOffset(shot.contact_offset ?? 0.01);
      actor.attachShape(shape);
      scene.addActor(actor);
      return actor;
    }

    for (const solid of shot.solids) add(physics.createRigidStatic(pose(solid)), solid);
    const body = add(physics.createRigidDynamic(pose({ at: shot.origin })), shot);
    const inertia = 0.4 * shot.mass * shot.radius ** 2;
    body.setMass(shot.mass);
    body.setMassSpaceInertiaTensor(new P.PxVec3(inertia, inertia, inertia));
    body.setLinearDamping(shot.drag);
    if (shot.angular_drag !== null) body.setAngularDamping(shot.angular_drag);
    body.setMaxAngularVelocity(shot.max_spin ?? 50);
    if (!shot.may_sleep) body.setSleepThreshold(0);
    body.setLinearVelocity(vec(shot.velocity));
    const force = vec(shot.force);
    return {
      step() {
        if (shot.force.some(Boolean)) body.addForce(force); // A force wakes the body.
        scene.simulate(shot.dt);
        scene.fetchResults(true);
      },
      read: () => row(body.getGlobalPose().p, body.getLinearVelocity(), body.getAngularVelocity().z),
      close: () => scene.release(),
    };
  };
};
