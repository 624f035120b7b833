using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using ProjectileSandbox;
using UnityEngine;

static class Program
{
    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var jobs = File.ReadLines("jobs.txt").Select(line => line.Split().Select(float.Parse).ToArray()).ToArray();
        var found = jobs.Select(_ => new List<Ballistics.Shot>()).ToArray();
        double best = 1e9;
        for (int round = 0; round < 15; round++)
        {
            var watch = Stopwatch.StartNew();
            for (int i = 0; i < jobs.Length; i++)
            {
                float[] j = jobs[i];
                new Ballistics(0.02, 0, Physics.gravity, 0.01, new Vector3()).Aim(
                    new Vector3(), new Vector3(j[0], j[1], j[2]), j[6], new Vector3(j[3], j[4], j[5]),
                    shots: found[i]);
            }
            best = Math.Min(best, watch.Elapsed.TotalSeconds);
        }
        Console.WriteLine(best);
        for (int i = 0; i < jobs.Length; i++)
            foreach (var s in found[i])
                Console.WriteLine($"{i} {s.Velocity.x:R} {s.Velocity.y:R} {s.Velocity.z:R} {s.Time:R}");
    }
}
